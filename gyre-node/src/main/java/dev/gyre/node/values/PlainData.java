package dev.gyre.node.values;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.node.guest.ListArgs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An array or a plain object that holds only others and primitives, copied from a script in one
 * crossing. {@code flatten} in {@code values.js} is the other end.
 *
 * @param parts the elements, or the keys and values in turn
 */
public record PlainData(boolean isArray, List<Object> parts) {
  /** Takes the shape, in which a dot stands for the next of the primitives that follow it. */
  public static PlainData of(Args flat) {
    ArrayDeque<PlainData> open = new ArrayDeque<>();
    PlainData top = new PlainData(/* isArray= */ true, new ArrayList<>());
    open.push(top);
    String shape = flat.string(0);
    int next = 1;
    for (int at = 0; at < shape.length(); at++) {
      char mark = shape.charAt(at);
      if (mark == '.') {
        open.element().parts.add(primitive(flat, next++));
      } else if (mark == ')') {
        open.pop();
      } else {
        PlainData inner = new PlainData(mark == '[', new ArrayList<>());
        open.element().parts.add(inner);
        open.push(inner);
      }
    }
    return (PlainData) top.parts.get(0);
  }

  private static Object primitive(Args flat, int index) {
    if (flat.isNullish(index)) {
      return Engine.NULL;
    }
    return flat.isString(index) ? flat.string(index) : flat.value(index);
  }

  public Args values() {
    return new ListArgs(parts);
  }

  public Args pick(List<String> names) {
    Map<String, Object> members = members();
    return new ListArgs(
        names.stream().map(name -> members.getOrDefault(name, Engine.NULL)).toList());
  }

  /** What an engine makes a copy of this from. */
  public Object toScript() {
    if (isArray) {
      return parts.stream().map(PlainData::toScript).toList();
    }
    Map<String, Object> members = members();
    members.replaceAll((name, member) -> toScript(member));
    return members;
  }

  private static Object toScript(Object part) {
    return part instanceof PlainData data ? data.toScript() : part;
  }

  private Map<String, Object> members() {
    Map<String, Object> members = new LinkedHashMap<>();
    for (int at = 0; at + 1 < parts.size(); at += 2) {
      members.put(String.valueOf(parts.get(at)), parts.get(at + 1));
    }
    return members;
  }
}
