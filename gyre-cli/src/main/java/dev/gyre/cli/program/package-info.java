/** What every command needs to read a command line and run a Node program. */
@NullMarked
package dev.gyre.cli.program;

import org.jspecify.annotations.NullMarked;
