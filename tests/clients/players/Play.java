// Plays through the client that openapi-generator makes of openapi.yaml: Get to the Chopper!!! with real dice, then
// Xenohunters from the seats of a session.

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.ChopperApi;
import org.openapitools.client.api.SessionsApi;
import org.openapitools.client.api.XenohuntersApi;
import org.openapitools.client.model.*;

public class Play {
    static final ObjectMapper JSON = new ApiClient().getObjectMapper();
    static String url;

    static ApiClient client(String token) {
        var client = new ApiClient();
        client.updateBaseUri(url);
        return token == null ? client : client.setRequestInterceptor(r -> r.header("Authorization", "Bearer " + token));
    }

    static void playWithDice() throws Exception {
        var chopper = new ChopperApi(client(null));
        var result = chopper.chopperNew(new ChopperNewRequest().seed("play"));
        var thrown = 0;
        while (!result.getFinished()) {
            var question = new ChopperSuggestQuery().state(result.getState()).player(result.getToAct().get(0));
            var action = chopper.chopperSuggest(question.seed("play")).getAction();
            var body = new ChopperAdjudicateRequest().state(result.getState()).action(action).rolls(new ArrayList<>());
            body.include(List.of(ChopperAdjudicateRequest.IncludeEnum.ACTIONS));
            while (true) {
                try {
                    result = chopper.chopperAdjudicate(body);
                    break;
                } catch (ApiException refusal) {
                    var problem = JSON.readValue(refusal.getResponseBody(), Problem.class);
                    if (!problem.getCode().equals("rolls-needed")) throw refusal;
                    var choices = problem.getRoll().getChoices();
                    body.addRollsItem(new IntegerOrString(choices.get(++thrown % choices.size())));
                }
            }
        }
        var events = result.getEvents();
        System.out.println("dice: " + (thrown > 0) + " " + events.get(events.size() - 1).getType());

        var later = JSON.writeValueAsString(result.getState()).replaceFirst("\\{", "{\"weather\":\"rain\",");
        var kept = JSON.writeValueAsString(JSON.readValue(later, ChopperState.class));
        System.out.println("keeps a later field: " + kept.contains("rain"));
    }

    static void playInSession() throws Exception {
        var opened = new SessionsApi(client(null)).openSession(new SessionRequest().seed("play"));
        var host = client(opened.getHostToken());
        var id = opened.getSession().getId();
        var result = new XenohuntersApi(host).xenohuntersNew(new XenohuntersNewRequest().session(id));
        var seats = new HashMap<String, XenohuntersApi>();
        for (var seat : result.getSeats()) seats.put(seat.getPlayer(), new XenohuntersApi(client(seat.getToken())));
        while (!result.getFinished()) {
            var player = result.getToAct().get(0);
            var step = result.getSession().getStep();
            var question = new XenohuntersSuggestQuery().step(step).player(player).seed("play");
            var action = seats.get(player).xenohuntersSuggest(question).getAction();
            var body = new XenohuntersAdjudicateRequest().step(step).action(action);
            result = seats.get(player).xenohuntersAdjudicate(body);
        }
        var sessions = new SessionsApi(host);
        sessions.closeSession(id, null);
        var finding = sessions.verify(JSON.convertValue(sessions.exportSession(id), VerifyRequest.class));
        System.out.println("session: " + finding.getValid() + " " + finding.getFinished());
    }

    public static void main(String[] arguments) throws Exception {
        url = arguments[0];
        playWithDice();
        playInSession();
    }
}
