/**
 * What each allowed tool does. It runs as the gate user, and distrusts what the browser sends. A
 * tool's arguments have passed their schema, and the check for their kind. Start at {@link
 * securebrowser.gate.tools.Call}.
 */
@NullMarked
package securebrowser.gate.tools;

import org.jspecify.annotations.NullMarked;
