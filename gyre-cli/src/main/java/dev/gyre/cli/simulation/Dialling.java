package dev.gyre.cli.simulation;

import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.Policy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes the TCP ports that one run connects to and listens on, and decides nothing. */
final class Dialling implements Policy, AddressBook {
  final Set<Integer> dialled = ConcurrentHashMap.newKeySet();
  final Set<Integer> listenedOn = ConcurrentHashMap.newKeySet();
  private final Policy outer;

  Dialling(Policy outer) {
    this.outer = outer;
  }

  @Override
  public boolean allows(Permission permission, String resource) {
    return outer.allows(permission, resource);
  }

  @Override
  public void check(Permission permission, String resource) {
    outer.check(permission, resource);
    if (permission == Permission.CONNECT && resource.matches("[^/\0]*:[0-9]{1,5}")) {
      dialled.add(Integer.parseInt(resource.substring(resource.lastIndexOf(':') + 1)));
    }
  }

  @Override
  public AddressBook addresses() {
    return this;
  }

  @Override
  public void resolved(String host, List<InetAddress> addresses) {
    outer.addresses().resolved(host, addresses);
  }

  @Override
  public InetSocketAddress listenAddress(InetSocketAddress asked) {
    return outer.addresses().listenAddress(asked);
  }

  @Override
  public void serverChanged(InetSocketAddress address, boolean listening) {
    listenedOn.add(address.getPort());
    outer.addresses().serverChanged(address, listening);
  }
}
