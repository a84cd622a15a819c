package dev.gyre.node.runtime;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * A {@link Policy} is asked only about numeric addresses. This hears what they stand for, and says
 * which one a server gets.
 */
public interface AddressBook {
  AddressBook NONE = new AddressBook() {};

  /** Hears what a permitted look-up found, before the program does. */
  default void resolved(String host, List<InetAddress> addresses) {}

  /** Where a TCP server that asked for this address is bound. */
  default InetSocketAddress listenAddress(InetSocketAddress asked) {
    return asked;
  }

  /** Hears that one of the program's own TCP servers began or ceased to listen. */
  default void serverChanged(InetSocketAddress address, boolean listening) {}
}
