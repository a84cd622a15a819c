package dev.gyre.sim.internal.files;

/**
 * Which of a file's unsynced writes outlast a crash: those from {@code first} up to {@code end}.
 *
 * @param isTorn whether only half of the last of those does
 */
public record Survival(int first, int end, boolean isTorn) {}
