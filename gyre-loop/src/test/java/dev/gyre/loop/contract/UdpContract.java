package dev.gyre.loop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Handle;
import dev.gyre.loop.UdpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Datagrams, on the loopback only. */
abstract class UdpContract extends LoopFixture {
  private UdpSocket sender;
  private UdpSocket receiver;

  UdpContract(BackendContract contract) {
    super(contract);
  }

  @BeforeEach
  void openSockets() {
    sender = UdpSocket.create(loop, StandardProtocolFamily.INET).bind(ANY_PORT);
    receiver = UdpSocket.create(loop, StandardProtocolFamily.INET).bind(ANY_PORT);
  }

  @AfterEach
  void closeSockets() {
    loop.openHandles().forEach(Handle::close);
  }

  @Test
  void datagramsKeepTheirBoundsAndNameTheirSender() {
    receiver.receive(
        (data, from) -> note("[" + text(data) + "] " + from.equals(sender.localAddress())));
    sender.send(bytes("one"), receiver.localAddress(), noting("sent"));
    assertThat(sender.trySend(bytes(""), receiver.localAddress())).isTrue();
    assertThat(sender.queuedSends()).isOne();
    runUntil(() -> log.size() == 3);
    assertThat(log).containsExactly("pending: sent", "poll: [one] true", "poll: [] true");
  }

  @Test
  void aConnectedSocketNeedsNoTargetUntilItDisconnects() {
    InetSocketAddress local = sender.localAddress();
    sender.connect(receiver.localAddress());
    assertThat(sender.remoteAddress()).isEqualTo(receiver.localAddress());
    receiver.receive((data, from) -> note(text(data)));
    sender.send(bytes("hello"), null, MUST_SUCCEED);
    runUntil(() -> !log.isEmpty());
    receiver.pause();
    sender.disconnect();
    assertThat(sender.localAddress()).isEqualTo(local);
    assertRefused(ErrorCode.ENOTCONN, sender::remoteAddress);
    sender.send(bytes("lost"), null, noting("send"));
    loop.run();
    assertThat(log).containsExactly("poll: hello", "pending: send EDESTADDRREQ");
  }

  @Test
  void anOversizedDatagramFailsAlone() {
    sender.send(ByteBuffer.allocate(70_000), receiver.localAddress(), noting("large"));
    sender.send(bytes("small"), receiver.localAddress(), noting("small"));
    loop.run();
    assertThat(log).containsExactly("pending: large EMSGSIZE", "pending: small");
  }

  @Test
  void optionsAreSetOrRefused() {
    sender.setBroadcast(true);
    sender.setMulticastTtl(0);
    sender.setReceiveBufferSize(10_000);
    sender.setSendBufferSize(12_000);
    assertThat(sender.receiveBufferSize()).isBetween(10_000, 20_000);
    assertThat(sender.sendBufferSize()).isBetween(12_000, 24_000);
    assertRefused(ErrorCode.EINVAL, () -> sender.setTtl(256));
    assertRefused(
        ErrorCode.EADDRINUSE,
        () -> UdpSocket.create(loop, StandardProtocolFamily.INET).bind(sender.localAddress()));
    if (hasDescriptors()) {
      sender.setTtl(9);
    } else {
      assertRefused(ErrorCode.ENOTSUP, () -> sender.setTtl(9));
    }
  }

  @Test
  void aMemberHearsItsGroup() {
    InetSocketAddress anyPortOfGroup = new InetSocketAddress("239.255.71.1", 0);
    InetAddress group = anyPortOfGroup.getAddress();
    InetAddress loopback = ANY_PORT.getAddress();
    UdpSocket member = UdpSocket.create(loop, StandardProtocolFamily.INET).bind(anyPortOfGroup);
    member.joinGroup(group, loopback, null);
    member.receive((data, from) -> note(text(data)));
    sender.setMulticastInterface(loopback);
    sender.setMulticastTtl(0); // It cannot leave this machine.
    sender.setMulticastLoopback(true);
    sender.send(bytes("to all"), member.localAddress(), MUST_SUCCEED);
    runUntil(() -> !log.isEmpty());
    assertThat(log).containsExactly("poll: to all");
    member.leaveGroup(group, loopback, null);
    assertRefused(ErrorCode.EADDRNOTAVAIL, () -> member.leaveGroup(group, loopback, null));
  }
}
