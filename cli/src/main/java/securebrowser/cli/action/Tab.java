package securebrowser.cli.action;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Optional;

/** A tab, as {@code secure_read} lists it. A session from before an upgrade may give no id. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Tab(
    Optional<String> id,
    String url,
    String title,
    boolean current,
    Optional<String> isolatedContext) {}
