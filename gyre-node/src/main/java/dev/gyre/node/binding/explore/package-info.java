/** What a program under {@code gyre explore} asks of the search, and tells it. */
@NullMarked
package dev.gyre.node.binding.explore;

import org.jspecify.annotations.NullMarked;
