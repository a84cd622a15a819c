/** Has a project's own test runner list its tests, or run one of them. */
@NullMarked
package dev.gyre.cli.explore.runners;

import org.jspecify.annotations.NullMarked;
