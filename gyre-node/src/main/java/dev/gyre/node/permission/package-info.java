/** The policies that users write: with a builder, or with flags. */
@NullMarked
package dev.gyre.node.permission;

import org.jspecify.annotations.NullMarked;
