package dev.gyre.sim.internal.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.sim.internal.services.Message.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFileTest {
  private static final String EVERY_BYTE =
      IntStream.range(0, 256).mapToObj(Character::toString).collect(Collectors.joining());
  private static final Recording RECORDING =
      new Recording(
          new RealNames(List.of("db:5432", "/tmp/我的 socket"), List.of("git")),
          "0a".repeat(32),
          List.of(
              Message.ofText(Kind.CONNECT, 1, "127.0.0.1:5432"),
              Message.of(Kind.OPENED, 1, 0),
              new Message(Kind.SEND, 1, 0, EVERY_BYTE)));

  private Path schedule;
  private Path file;

  @BeforeEach
  void save(@TempDir Path folder) throws IOException {
    schedule = folder.resolve("我的 app.schedule");
    file = Files.writeString(folder.resolve("我的 app.schedule.replies"), "readable by all");
    RecordingFile.save(RECORDING, schedule);
  }

  @Test
  void itIsPrivateAndKeepsEveryByte() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(RecordingFile.load(schedule)).isEqualTo(RECORDING);
    assertThat(Files.readAllLines(file).get(RECORDING.lineOf(1) - 1)).isEqualTo("opened 1 0");
  }

  @Test
  void aByteOrderMarkAndCrlfChangeNothing() throws IOException {
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));

    assertThat(RecordingFile.load(schedule)).isEqualTo(RECORDING);
  }

  @Test
  void damageIsAnErrorThatNamesTheFile() throws IOException {
    String whole = Files.readString(file);
    Map<UnaryOperator<String>, String> damages =
        Map.of(
            text -> "", "is not a recording",
            text -> text.replace("replies 1", "replies 2"), "needs a later Gyre",
            text -> text.substring(0, text.length() / 2), "is damaged",
            text -> text.replace("5432", "5433"), "is damaged");

    for (var damage : damages.entrySet()) {
      Files.writeString(file, damage.getKey().apply(whole));
      assertThatThrownBy(() -> RecordingFile.load(schedule))
          .hasMessageContainingAll(file.toString(), damage.getValue());
    }
  }

  @Test
  void aScheduleWithNoRepliesDoesNotInheritOldOnes() throws IOException {
    RecordingFile.save(null, schedule);

    assertThat(RecordingFile.load(schedule)).isNull();
  }
}
