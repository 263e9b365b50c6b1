package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import securebrowser.pages.Control;

/** A control in the live page. Its frame comes from the browser, never from the page. */
record LiveControl(Control control, Frame frame, ElementHandle element) {}
