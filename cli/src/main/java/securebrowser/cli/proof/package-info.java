/**
 * The caller's part of {@code demo} and {@code verify}: sites on loopback whose secrets are
 * canaries, and the routes that an agent could try to them. Start at {@link
 * securebrowser.cli.proof.ProofCommand}.
 */
@NullMarked
package securebrowser.cli.proof;

import org.jspecify.annotations.NullMarked;
