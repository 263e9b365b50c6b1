/**
 * The page through which a person sees and drives a browser. Runs as the secrets user, started by
 * root only. It distrusts every HTTP client, the agent included, until the person has typed that
 * client's code into the terminal. Start at {@code ViewerServer}.
 */
@NullMarked
package securebrowser.viewer;

import org.jspecify.annotations.NullMarked;
