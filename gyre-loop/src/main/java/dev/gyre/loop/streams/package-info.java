/** TCP, pipes and terminals: reading, write queues, back-pressure and accepting. */
@NullMarked
package dev.gyre.loop.streams;

import org.jspecify.annotations.NullMarked;
