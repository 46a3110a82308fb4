from django.db import models


class Kunde(models.Model):
    name = models.CharField(max_length=80)
    ort = models.CharField(max_length=80, blank=True)
    telefon = models.CharField(max_length=40, blank=True)
    tarif = models.CharField(max_length=20, blank=True, choices=[(t, t) for t in ("Basis", "Basis Plus", "Größer")])

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "Kunden"

    def __str__(self) -> str:
        return self.name
