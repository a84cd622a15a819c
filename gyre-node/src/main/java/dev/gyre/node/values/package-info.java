/** The forms that values take between an application and its scripts. */
@NullMarked
package dev.gyre.node.values;

import org.jspecify.annotations.NullMarked;
