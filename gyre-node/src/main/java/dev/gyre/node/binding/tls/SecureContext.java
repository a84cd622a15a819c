package dev.gyre.node.binding.tls;

/**
 * The settings that connections share.
 *
 * @param stated those of the restrictions that the program gave itself, rather than left to
 *     defaults
 */
record SecureContext(
    Engines engines, Trust trust, Restrictions restrictions, Restrictions stated) {}
