package dev.gyre.loop;

/** How a socket takes its address. */
public enum BindOption {
  /** An IPv6 socket takes no IPv4 traffic, as it otherwise does when bound to {@code ::}. */
  IPV6_ONLY,
  /** Several UDP sockets may bind the address, as multicast receivers do. Always on for TCP. */
  REUSE_ADDRESS,
  /** Several sockets may bind the address, and the kernel shares the traffic among them. */
  REUSE_PORT
}
