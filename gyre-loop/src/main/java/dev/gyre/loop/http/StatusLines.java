package dev.gyre.loop.http;

/** The first line of a reply. */
final class StatusLines {
  private static final int LOWEST = 200;
  private static final String[] LINES = new String[600];

  static {
    for (int status = LOWEST; status < LINES.length; status++) {
      LINES[status] = "HTTP/1.1 " + status + " " + reasonOf(status) + "\r\n";
    }
  }

  private StatusLines() {}

  static String of(int status) {
    if (status < LOWEST || status >= LINES.length) {
      throw new IllegalArgumentException("A status must be from 200 to 599, not " + status);
    }
    return LINES[status];
  }

  /** Only people read these, so a rare status goes without. */
  private static String reasonOf(int status) {
    return switch (status) {
      case 200 -> "OK";
      case 201 -> "Created";
      case 202 -> "Accepted";
      case 204 -> "No Content";
      case 206 -> "Partial Content";
      case 301 -> "Moved Permanently";
      case 302 -> "Found";
      case 303 -> "See Other";
      case 304 -> "Not Modified";
      case 307 -> "Temporary Redirect";
      case 308 -> "Permanent Redirect";
      case 400 -> "Bad Request";
      case 401 -> "Unauthorized";
      case 403 -> "Forbidden";
      case 404 -> "Not Found";
      case 405 -> "Method Not Allowed";
      case 408 -> "Request Timeout";
      case 409 -> "Conflict";
      case 413 -> "Content Too Large";
      case 417 -> "Expectation Failed";
      case 429 -> "Too Many Requests";
      case 431 -> "Request Header Fields Too Large";
      case 500 -> "Internal Server Error";
      case 501 -> "Not Implemented";
      case 502 -> "Bad Gateway";
      case 503 -> "Service Unavailable";
      case 504 -> "Gateway Timeout";
      case 505 -> "HTTP Version Not Supported";
      default -> "";
    };
  }
}
