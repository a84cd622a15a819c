/** An embedded program as its application drives it, wherever it runs. */
@NullMarked
package dev.gyre.node.guest;

import org.jspecify.annotations.NullMarked;
