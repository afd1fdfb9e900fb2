"""The 24 actions, by id."""

from rebellion.actions import fighters, organization, performers, sneaks, teams, traders
from rebellion.actions.base import Action

__all__ = ["ACTIONS", "Action"]

ACTIONS: dict[str, Action] = {
    action.id: action
    for action in (
        organization.RecruitSupporters(),
        traders.EarnGold(),
        performers.GatherInformation(),
        performers.SpreadDisinformation(),
        performers.UrbanInfluence(),
        performers.KnowledgeCheck(),
        sneaks.SecureCache(),
        sneaks.ActivateSafeHouse(),
        sneaks.Sabotage(),
        sneaks.CovertAction(),
        fighters.ReduceDanger(),
        fighters.RescueCharacter(),
        fighters.ManipulateEvents(),
        fighters.RestoreCharacter(),
        traders.RefreshMarketplace(),
        traders.ActivateBlackMarket(),
        traders.SpecialOrder(),
        teams.RecruitTeam(),
        teams.UpgradeTeam(),
        teams.DismissTeam(),
        organization.LieLow(),
        organization.ChangeOfficerRole(),
        organization.GuaranteeEvent(),
        organization.Special(),
    )
}
