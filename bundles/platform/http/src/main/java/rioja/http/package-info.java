/** The REST API. */
package rioja.http;
