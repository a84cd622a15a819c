/** What a search found, for people and for CI. */
@NullMarked
package dev.gyre.cli.report;

import org.jspecify.annotations.NullMarked;
