/**
 * A typed client of the REST API. Start from {@link rioja.client.RiojaClient}. Every failure is a
 * {@link rioja.platform.RefusedException} whose message is fit to show.
 */
package rioja.client;
