/** Leads from the JavaScript that ran back to the source that the user wrote. */
@NullMarked
package dev.gyre.cli.program.sources;

import org.jspecify.annotations.NullMarked;
