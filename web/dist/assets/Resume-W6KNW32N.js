import{a as o}from"./chunk-X3ONTDQJ.js";import"./chunk-IU52KZUL.js";import"./chunk-YTYMUTRL.js";import"./chunk-NU4IBXDG.js";export{o as Resume};
