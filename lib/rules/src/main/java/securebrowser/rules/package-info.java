/**
 * Decides whether a request is allowed, asked about or denied. Everything here is a pure function.
 * It runs in the gate, and as the caller for {@code rules check}, and distrusts every part of a
 * request. Start at {@link securebrowser.rules.Rulebook#judge}. What asks with no rule written is
 * {@link securebrowser.rules.Careful}'s to say.
 */
@NullMarked
package securebrowser.rules;

import org.jspecify.annotations.NullMarked;
