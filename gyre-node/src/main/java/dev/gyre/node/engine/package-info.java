/** The seam between Gyre and a JavaScript engine. Nothing here names a particular one. */
@NullMarked
package dev.gyre.node.engine;

import org.jspecify.annotations.NullMarked;
