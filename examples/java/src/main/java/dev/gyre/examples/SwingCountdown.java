package dev.gyre.examples;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.RunMode;
import java.awt.GraphicsEnvironment;
import java.math.BigInteger;
import java.time.Duration;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/**
 * A loop that Swing drives, one turn at a time. Its callbacks run on Swing's thread, so they may
 * touch components. With no display it only prints.
 */
public final class SwingCountdown {
  private static final int MILLIS_BETWEEN_TURNS = 10;
  private static final Duration BEAT = Duration.ofMillis(500);

  private final EventLoop loop = EventLoop.create();
  private final JLabel label = new JLabel("", SwingConstants.CENTER);
  private final Timer driver = new Timer(MILLIS_BETWEEN_TURNS, event -> turn());

  private SwingCountdown() {}

  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> new SwingCountdown().start());
  }

  private void start() {
    if (!GraphicsEnvironment.isHeadless()) {
      JFrame frame = new JFrame("Countdown");
      frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
      frame.add(label);
      frame.setSize(360, 120);
      frame.setVisible(true);
    }
    countDown(3);
    driver.start();
  }

  private void turn() {
    if (!loop.run(RunMode.NO_WAIT)) {
      driver.stop();
      loop.close();
    }
  }

  private void countDown(int number) {
    if (number > 0) {
      show(String.valueOf(number));
      loop.setTimeout(BEAT, () -> countDown(number - 1));
    } else {
      // On the pool, so that the window goes on painting.
      Promise.offload(loop, () -> BigInteger.TEN.pow(20).nextProbablePrime())
          .thenAccept(prime -> show("A prime: " + prime));
    }
  }

  private void show(String text) {
    label.setText(text);
    System.out.println(text + (SwingUtilities.isEventDispatchThread() ? " (Swing's thread)" : ""));
  }
}
