/**
 * The page through which a person sees and drives a browser. Runs as the login user for a hand-off
 * and as the gate user for the live view, and only when root started the command. It distrusts
 * every HTTP client, the agent included, until the person has typed that client's code into the
 * terminal. Start at {@code ViewerServer}.
 */
@NullMarked
package securebrowser.viewer;

import org.jspecify.annotations.NullMarked;
