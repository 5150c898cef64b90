from django.apps import AppConfig


class GamebooksConfig(AppConfig):
    name = "gamebooks"

    def ready(self) -> None:
        from campaigns import merging
        from gamebooks import playthroughs
        from gamebooks.merging import BELONGINGS
        from sheets.barbarians import tales

        tales.tellers.append(playthroughs.open_book)
        merging.belongings += BELONGINGS
