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

  /** Each grant in words, from which another process can make it again. */
  private final List<List<String>> given = new ArrayList<>();

  public static Grants of(List<List<String>> given) {
    Grants grants = new Grants();
    for (List<String> words : given) {
      Permission permission = Permission.valueOf(words.get(0));
      if (words.size() == 1) {
        grants.allow(permission);
      } else if (permission == Permission.FILE_READ) {
        grants.allowRead(Path.of(words.get(1)));
      } else if (permission == Permission.FILE_WRITE) {
        grants.allowWrite(Path.of(words.get(1)));
      } else {
        grants.allow(permission, new Endpoint(words.get(1), Integer.parseInt(words.get(2))));
      }
    }
    return grants;
  }

  public List<List<String>> given() {
    return List.copyOf(given);
  }

  public void allowRead(Path path) {
    readable = readable.with(path);
    given.add(List.of(Permission.FILE_READ.name(), readable.last().toString()));
  }

  public void allowWrite(Path path) {
    writable = writable.with(path);
    given.add(List.of(Permission.FILE_WRITE.name(), writable.last().toString()));
  }

  /** Allows it for every resource. */
  public void allow(Permission permission) {
    unlimited.add(permission);
    given.add(List.of(permission.name()));
  }

  public void allow(Permission permission, Endpoint endpoint) {
    if (permission == Permission.LISTEN && endpoint.address() == null) {
      throw new IllegalArgumentException("A server listens on an address, or on localhost");
    }
    List<Endpoint> more = new ArrayList<>(endpoints.getOrDefault(permission, List.of()));
    more.add(endpoint);
    endpoints.put(permission, more);
    given.add(List.of(permission.name(), endpoint.host, String.valueOf(endpoint.port)));
  }

  public Grants copy() {
    Grants copy = new Grants();
    copy.readable = readable;
    copy.writable = writable;
    copy.unlimited.addAll(unlimited);
    copy.endpoints.putAll(endpoints);
    copy.given.addAll(given);
    return copy;
  }
}
