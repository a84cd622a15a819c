package dev.gyre.node.permission;

import static dev.gyre.node.runtime.Policy.Permission.CONNECT;
import static dev.gyre.node.runtime.Policy.Permission.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.mount.Mounts;
import dev.gyre.node.runtime.Policy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only the policy's answers: nothing here is looked up or connected to. */
class GrantedPolicyTest {
  private static Policy allowing(String host) {
    Grants grants = new Grants();
    grants.allow(CONNECT, new Endpoint(host, 443));
    return new GrantedPolicy(grants, Mounts.NONE);
  }

  @ParameterizedTest
  @CsvSource({
    "api.example, 203.0.113.5, true",
    "api.example, 2001:db8::5, true",
    "*.example, 203.0.113.5, true",
    "other.example, 203.0.113.5, false",
    "api.example, 127.0.0.1, false",
    "api.example, 0.0.0.0, false",
    "api.example, 10.1.2.3, false",
    "api.example, 172.31.0.1, false",
    "api.example, 169.254.1.1, false",
    "api.example, ::1, false",
    "api.example, fd00::1, false",
    "api.example, fe80::1, false",
    "api.example, ::ffff:192.168.0.1, false",
    "api.example, 64:ff9b::a00:1, false",
    "*, 203.0.113.5, true",
    "*, 192.168.0.1, false",
    "10.0.0.0/9, 10.127.0.1, true",
    "10.0.0.0/9, 10.128.0.1, false",
    "::1, ::1, true"
  })
  void aNameCoversOnlyItsPublicAddresses(String granted, String found, boolean allowed) {
    Policy policy = allowing(granted);
    policy.addresses().resolved("API.example.", List.of(AddressRange.literal(found)));
    assertThat(policy.allows(CONNECT, found + ":443")).isEqualTo(allowed);
    assertThat(policy.allows(CONNECT, found + ":80")).isFalse();
  }

  @Test
  void anAddressThatTheNameWasNotFoundToHaveIsRefused() {
    assertThat(allowing("api.example").allows(CONNECT, "203.0.113.5:443")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "api.example, Api.Example., true",
    "api.example, x.api.example, false",
    "*.example, a.b.example, true",
    "*.example, badexample, false",
    "127.0.0.1, localhost, true",
    "10.0.0.1, localhost, false"
  })
  void onlyGrantedNamesAreLookedUp(String granted, String name, boolean allowed) {
    assertThat(allowing(granted).allows(LOOKUP, name)).isEqualTo(allowed);
  }
}
