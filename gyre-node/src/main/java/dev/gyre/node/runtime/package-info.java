/** One running Node program: its settings, its policy and its life cycle. Not for users. */
@NullMarked
package dev.gyre.node.runtime;

import org.jspecify.annotations.NullMarked;
