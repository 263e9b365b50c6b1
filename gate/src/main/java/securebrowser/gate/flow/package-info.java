/**
 * Keeps a session's actions as the steps of a flow. It runs as the gate user. {@link
 * securebrowser.gate.flow.StepRecorder} follows one call, and {@link
 * securebrowser.gate.flow.StepHistory} gives out the steps, without their secrets.
 */
@NullMarked
package securebrowser.gate.flow;

import org.jspecify.annotations.NullMarked;
