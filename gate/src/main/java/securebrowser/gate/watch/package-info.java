/**
 * A person's live view of the running gates and the approval of their requests, and each gate's end
 * of those. All run as the gate user, and meet in that user's private directory. They distrust the
 * pages that they show. Start at {@link securebrowser.gate.watch.Watch}.
 */
@NullMarked
package securebrowser.gate.watch;

import org.jspecify.annotations.NullMarked;
