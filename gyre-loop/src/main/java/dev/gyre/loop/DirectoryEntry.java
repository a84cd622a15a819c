package dev.gyre.loop;

/**
 * One name in a directory.
 *
 * @param name the name alone, without the directory's path
 * @param type what it is, without following a symbolic link
 */
public record DirectoryEntry(String name, FileType type) {}
