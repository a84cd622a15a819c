package dev.gyre.node.guest.child;

import dev.gyre.node.guest.Plan;
import dev.gyre.node.mount.Folder;
import dev.gyre.node.mount.Mounts;
import dev.gyre.node.permission.Grants;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A plan as the lists and strings that cross to a child. */
final class PlanText {
  private PlanText() {}

  static List<Object> of(Plan plan) throws IOException {
    List<List<String>> mounts = new ArrayList<>();
    for (Map.Entry<String, Folder> mount : plan.mounts().foldersByPoint().entrySet()) {
      Folder folder = mount.getValue();
      String entry = Objects.requireNonNullElse(folder.entry(), "");
      mounts.add(List.of(mount.getKey(), Copies.onDisk(folder.path()).toString(), entry));
    }
    return List.of(
        plan.workingDirectory(),
        plan.grants().given(),
        mounts,
        plan.environment(),
        plan.memoryBytes());
  }

  @SuppressWarnings("unchecked") // It is what of() gave.
  static Plan toPlan(List<?> parts) {
    Mounts mounts = Mounts.NONE;
    for (List<String> mount : (List<List<String>>) parts.get(2)) {
      String entry = mount.get(2).isEmpty() ? null : mount.get(2);
      mounts = mounts.with(mount.get(0), new Folder(Path.of(mount.get(1)), entry));
    }
    return new Plan(
        (String) parts.get(0),
        Grants.of((List<List<String>>) parts.get(1)),
        mounts,
        (Map<String, String>) parts.get(3),
        ((Number) parts.get(4)).longValue());
  }
}
