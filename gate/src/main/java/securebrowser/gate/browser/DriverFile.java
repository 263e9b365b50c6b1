package securebrowser.gate.browser;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Optional;
import securebrowser.gate.mask.PageText;

/** A file in the browser user's directory. One without an id is a download that failed. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record DriverFile(Optional<String> id, PageText name) {}
