package dev.gyre.loop.http;

/**
 * What a server answered.
 *
 * @param status never an interim one, which is skipped
 * @param <B> the type of the body
 */
public record HttpReply<B>(int status, HttpHeaders headers, B body) {}
