package securebrowser.cli.action;

import java.util.Optional;

/** Where the page is: the result of an action that reads nothing. */
record PageLocation(Optional<String> url, Optional<String> title) {}
