/**
 * Hides secrets that a site itself shows: a defence against accidents, not against an agent that
 * tries. It runs as the gate user, on text that any page can shape, so its work is linear in that
 * text. Start at {@link securebrowser.gate.mask.PageText}, then {@link
 * securebrowser.gate.mask.Masker}.
 */
@NullMarked
package securebrowser.gate.mask;

import org.jspecify.annotations.NullMarked;
