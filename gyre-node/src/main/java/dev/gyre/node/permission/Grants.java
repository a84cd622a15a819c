package dev.gyre.node.permission;

import dev.gyre.node.runtime.Policy.Permission;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a user has allowed so far. A {@link GrantedPolicy} takes a copy. */
public final class Grants {
  FileGrants readable = FileGrants.NONE;
  FileGrants writable = FileGrants.NONE;
  final Set<Permission> unlimited = EnumSet.noneOf(Permission.class);
  final Map<Permission, List<Endpoint>> endpoints = new EnumMap<>(Permission.class);

  public void allowRead(Path path) {
    readable = readable.with(path);
  }

  public void allowWrite(Path path) {
    writable = writable.with(path);
  }

  /** Allows it for every resource. */
  public void allow(Permission permission) {
    unlimited.add(permission);
  }

  public void allow(Permission permission, Endpoint endpoint) {
    if (permission == Permission.LISTEN && endpoint.address() == null) {
      throw new IllegalArgumentException("A server listens on an address, or on localhost");
    }
    List<Endpoint> more = new ArrayList<>(endpoints.getOrDefault(permission, List.of()));
    more.add(endpoint);
    endpoints.put(permission, more);
  }

  public Grants copy() {
    Grants copy = new Grants();
    copy.readable = readable;
    copy.writable = writable;
    copy.unlimited.addAll(unlimited);
    copy.endpoints.putAll(endpoints);
    return copy;
  }
}
