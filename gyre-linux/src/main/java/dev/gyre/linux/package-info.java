/** Linux backends, which make their system calls through the foreign function API. */
@NullMarked
package dev.gyre.linux;

import org.jspecify.annotations.NullMarked;
