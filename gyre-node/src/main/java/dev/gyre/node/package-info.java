/** Runs Node programs inside a Java application. Start at {@link dev.gyre.node.NodeRuntime}. */
@NullMarked
package dev.gyre.node;

import org.jspecify.annotations.NullMarked;
