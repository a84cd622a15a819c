package dev.gyre.sim;

import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.schedule.Settings;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A JUnit test that is run under many schedules, and fails if it fails under any.
 *
 * <pre>{@code
 * @ExploreTest
 * void theReplyComesInTime(EventLoop loop) {
 *   ...
 *   loop.run();
 *   assertEquals("reply", first.get());
 * }
 * }</pre>
 *
 * <p>Each run gets a new {@link dev.gyre.loop.EventLoop} or {@link Simulation} as its parameter,
 * and a new instance of the test's class, with its {@code @BeforeEach} and {@code @AfterEach}.
 * Those may take the same parameters. A failure's message explains the shortest schedule found, and
 * gives it for {@link #replay}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(ExploreExtension.class)
@SuppressWarnings("exports") // Its users require JUnit themselves, and others need not have it.
public @interface ExploreTest {
  /** How many schedules to try at most. */
  int maxRuns() default 1000;

  /** Decides which schedules are tried when there are too many. */
  long seed() default 0;

  /** Whose order the loop keeps. */
  Profile profile() default Profile.NODE24;

  /** How late anything may be. */
  int maxDelayMillis() default Settings.DEFAULT_MAX_DELAY_MILLIS;

  /** Whether connections may be reset, and file requests fail. */
  boolean faults() default false;

  /**
   * How many runs follow the search, each with at least one fault at random: see {@link
   * Host#mayHave}. If it is not 0, the configuration parameter {@code gyre.faultyRuns} replaces it.
   */
  int faultyRuns() default 0;

  /** A schedule to run, once, in place of the search. It brings its own settings. */
  String replay() default "";
}
