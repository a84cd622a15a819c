package dev.gyre.engine;

/** A place in a script, with the text of its line. Lines and columns count from 1. */
public record SourceLocation(String file, int line, int column, String lineText) {}
