/**
 * {@code demo} and {@code verify}: a site on loopback whose secrets are canaries, and the routes
 * that an agent could try to them. Runs as the caller or as root.
 */
@NullMarked
package securebrowser.cli.proof;

import org.jspecify.annotations.NullMarked;
