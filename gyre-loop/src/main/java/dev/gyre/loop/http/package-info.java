/**
 * HTTP/1.1 on a loop: start at {@link dev.gyre.loop.http.HttpServer} or {@link
 * dev.gyre.loop.http.HttpClient}.
 */
@NullMarked
package dev.gyre.loop.http;

import org.jspecify.annotations.NullMarked;
