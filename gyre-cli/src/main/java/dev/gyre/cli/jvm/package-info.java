/** The process that the launcher started: what it was handed, its start-up and its heap. */
@NullMarked
package dev.gyre.cli.jvm;

import org.jspecify.annotations.NullMarked;
