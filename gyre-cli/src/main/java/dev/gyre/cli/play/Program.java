package dev.gyre.cli.play;

import dev.gyre.loop.Profile;

/** A program as it was typed, and whose order it is to keep. */
record Program(String code, Profile profile, boolean isModule) {}
