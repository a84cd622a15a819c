package dev.gyre.trace.diagnostics;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;

@Name("dev.gyre.LoopDelay")
@Label("Event Loop Delay")
@Description("The loop was busy this long between two polls")
@Category("Gyre")
@Threshold("10 ms")
@StackTrace(false)
final class LoopDelayEvent extends Event {}
