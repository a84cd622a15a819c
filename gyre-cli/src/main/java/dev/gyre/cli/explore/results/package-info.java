/** What {@code gyre explore --test} found, for the reports to show. */
@NullMarked
package dev.gyre.cli.explore.results;

import org.jspecify.annotations.NullMarked;
