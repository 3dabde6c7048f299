// Plays through the client that openapi-generator makes of openapi.yaml: Get to the Chopper!!! with real dice, then
// Xenohunters from the seats of a session.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	api "referee"
)

var client *api.APIClient

func must[T any](value *T, _ *http.Response, err error) *T {
	var refusal *api.GenericOpenAPIError
	if errors.As(err, &refusal) {
		panic(refusal.Error() + string(refusal.Body()))
	} else if err != nil {
		panic(err)
	}
	return value
}

func neededRoll(err error) *api.NeededRoll {
	var refusal *api.GenericOpenAPIError
	if errors.As(err, &refusal) {
		if problem, ok := refusal.Model().(api.Problem); ok && problem.Code == "rolls-needed" {
			return problem.Roll
		}
	}
	return nil
}

func playWithDice() {
	chopper, ctx, thrown := client.ChopperAPI, context.Background(), 0
	result := must(chopper.ChopperNew(ctx).ChopperNewRequest(api.ChopperNewRequest{Seed: api.PtrString("play")}).Execute())
	for !result.Finished {
		question := api.ChopperSuggestQuery{State: result.State, Player: result.ToAct[0], Seed: api.PtrString("play")}
		action := must(chopper.ChopperSuggest(ctx).ChopperSuggestQuery(question).Execute()).Action
		body := api.ChopperAdjudicateRequest{State: result.State, Action: action, Include: []string{"actions"}}
		body.Rolls = []api.IntegerOrString{}
		for {
			next, response, err := chopper.ChopperAdjudicate(ctx).ChopperAdjudicateRequest(body).Execute()
			roll := neededRoll(err)
			if roll == nil {
				result = must(next, response, err)
				break
			}
			thrown++
			body.Rolls = append(body.Rolls, api.IntegerOrString{String: &roll.Choices[thrown%len(roll.Choices)]})
		}
	}
	fmt.Println("dice:", thrown > 0, result.Events[len(result.Events)-1].Type)

	text, _ := json.Marshal(result.State)
	var later api.ChopperState
	if err := json.Unmarshal([]byte(strings.Replace(string(text), "{", `{"weather":"rain",`, 1)), &later); err != nil {
		panic(err)
	}
	text, _ = json.Marshal(later)
	fmt.Println("keeps a later field:", strings.Contains(string(text), "rain"))
}

func playInSession() {
	as := func(token string) context.Context {
		return context.WithValue(context.Background(), api.ContextAccessToken, token)
	}
	game, sessions := client.XenohuntersAPI, client.SessionsAPI
	opening := api.SessionRequest{Seed: api.PtrString("play")}
	opened := must(sessions.OpenSession(context.Background()).SessionRequest(opening).Execute())
	host, id := as(opened.HostToken), opened.Session.Id
	started := must(game.XenohuntersNew(host).XenohuntersNewRequest(api.XenohuntersNewRequest{Session: &id}).Execute())
	seats := map[string]context.Context{}
	for _, seat := range started.Seats {
		seats[seat.Player] = as(seat.GetToken())
	}
	result := started
	for !result.Finished {
		seat := seats[result.ToAct[0]]
		question := api.XenohuntersSuggestQuery{Step: result.Session.Step, Player: result.ToAct[0], Seed: api.PtrString("play")}
		action := must(game.XenohuntersSuggest(seat).XenohuntersSuggestQuery(question).Execute()).Action
		body := api.XenohuntersAdjudicateRequest{Step: result.Session.Step, Action: action}
		result = must(game.XenohuntersAdjudicate(seat).XenohuntersAdjudicateRequest(body).Execute())
	}
	must(sessions.CloseSession(host, id).Execute())
	text, _ := json.Marshal(must(sessions.ExportSession(host, id).Execute()))
	var export api.VerifyRequest
	if err := json.Unmarshal(text, &export); err != nil {
		panic(err)
	}
	finding := must(sessions.Verify(host).VerifyRequest(export).Execute())
	fmt.Println("session:", finding.Valid, finding.GetFinished())
}

func main() {
	configuration := api.NewConfiguration()
	configuration.Servers = api.ServerConfigurations{{URL: os.Args[1]}}
	client = api.NewAPIClient(configuration)
	playWithDice()
	playInSession()
}
