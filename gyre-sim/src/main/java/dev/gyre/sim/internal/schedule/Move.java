package dev.gyre.sim.internal.schedule;

import dev.gyre.sim.internal.story.EventName;
import org.jspecify.annotations.Nullable;

/**
 * A deviation by name.
 *
 * @param time which time the question is asked about the event, from 1
 * @param rival the other event of the race: what goes ahead of a held or passed-over event, what a
 *     request overtakes, or the timer that a stall makes due
 * @param waits whether the event is held back for a rival that an edit has made later
 */
public record Move(
    Question question,
    EventName event,
    int time,
    int answer,
    @Nullable EventName rival,
    boolean waits) {}
