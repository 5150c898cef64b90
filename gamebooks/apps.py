from django.apps import AppConfig


class GamebooksConfig(AppConfig):
    name = "gamebooks"

    def ready(self) -> None:
        from campaigns.accounts import merge_users
        from gamebooks.actions import playthroughs
        from gamebooks.library.merge_users import BELONGINGS
        from sheets.barbarians import story

        story.tellers.append(playthroughs.open_book)
        merge_users.belongings += BELONGINGS
