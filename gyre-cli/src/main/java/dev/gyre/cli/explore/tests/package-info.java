/** {@code gyre explore --test}: a search for each of a project's tests. */
@NullMarked
package dev.gyre.cli.explore.tests;

import org.jspecify.annotations.NullMarked;
